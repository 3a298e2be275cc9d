/** What a publisher does between the traffic and the Kafka client. */
@NullMarked
package org.choreogate.kafka.publish;

import org.jspecify.annotations.NullMarked;
