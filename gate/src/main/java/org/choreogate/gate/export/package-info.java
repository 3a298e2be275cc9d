/** The model in the formats of Graphviz, the Concurrency Workbench and UPPAAL. */
@NullMarked
package org.choreogate.gate.export;

import org.jspecify.annotations.NullMarked;
