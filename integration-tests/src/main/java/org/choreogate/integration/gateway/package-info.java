/** Drives a real gateway, for tests and for its benchmark. */
@NullMarked
package org.choreogate.integration.gateway;

import org.jspecify.annotations.NullMarked;
