/** Publishes a monitor's events to Kafka, and follows their conversations in Kafka Streams. */
@NullMarked
package org.choreogate.kafka;

import org.jspecify.annotations.NullMarked;
