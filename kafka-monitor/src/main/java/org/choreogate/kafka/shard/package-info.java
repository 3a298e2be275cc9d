/** The work of one partition. It needs no Kafka, reads no clock, and keeps all that matters in its store. */
@NullMarked
package org.choreogate.kafka.shard;

import org.jspecify.annotations.NullMarked;
