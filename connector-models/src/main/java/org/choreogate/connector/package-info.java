/** What lies between partners, as FSP processes, and the means to build such processes. */
@NullMarked
package org.choreogate.connector;

import org.jspecify.annotations.NullMarked;
