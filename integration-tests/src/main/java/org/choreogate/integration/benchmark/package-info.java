/** Measures whole processes, beside their peers, and prints the tables that the documentation shows. */
@NullMarked
package org.choreogate.integration.benchmark;

import org.jspecify.annotations.NullMarked;
