/** Regular expressions with counters, over any symbols. Content models and pattern facets are both written in them. */
@NullMarked
package org.choreogate.bpel.schema.regular;

import org.jspecify.annotations.NullMarked;
