/** The gateway, put together. */
@NullMarked
package org.choreogate.routes;

import org.jspecify.annotations.NullMarked;
