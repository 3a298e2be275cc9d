/** Message sequence charts, whichever notation they were written in. */
@NullMarked
package org.choreogate.translator.chart;

import org.jspecify.annotations.NullMarked;
