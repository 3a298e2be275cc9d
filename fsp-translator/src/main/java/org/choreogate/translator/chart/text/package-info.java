/** Reads PlantUML and Z.120 text, and writes PlantUML. */
@NullMarked
package org.choreogate.translator.chart.text;

import org.jspecify.annotations.NullMarked;
