/** The choreogate command. */
@NullMarked
package org.choreogate.cli;

import org.jspecify.annotations.NullMarked;
