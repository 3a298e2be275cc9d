/** The automata and the FSP that charts stand for. */
@NullMarked
package org.choreogate.translator.chart.synthesis;

import org.jspecify.annotations.NullMarked;
