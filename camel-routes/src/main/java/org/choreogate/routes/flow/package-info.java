/** The Camel routes that take deployments in and hand them on. */
@NullMarked
package org.choreogate.routes.flow;

import org.jspecify.annotations.NullMarked;
