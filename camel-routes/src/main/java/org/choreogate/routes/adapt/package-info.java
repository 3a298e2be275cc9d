/** Applies adaptations to live traffic, with a Camel route for each join point. */
@NullMarked
package org.choreogate.routes.adapt;

import org.jspecify.annotations.NullMarked;
