/** Ties the parties and messages of charts to those of a deployment. */
@NullMarked
package org.choreogate.translator.chart.deployed;

import org.jspecify.annotations.NullMarked;
