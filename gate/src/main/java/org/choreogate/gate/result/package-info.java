/** What a check says: findings with their evidence, a verdict and statistics. */
@NullMarked
package org.choreogate.gate.result;

import org.jspecify.annotations.NullMarked;
