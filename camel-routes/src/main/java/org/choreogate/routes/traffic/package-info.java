/** The monitoring proxy inside the gateway: one monitor for each environment, for whatever is live there. */
@NullMarked
package org.choreogate.routes.traffic;

import org.jspecify.annotations.NullMarked;
