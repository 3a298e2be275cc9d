/** What is written to topics. A change of any record here needs a new format version. */
@NullMarked
package org.choreogate.kafka.wire;

import org.jspecify.annotations.NullMarked;
