/** Who talks to whom: the conversations of a deployment, their instances, and where each message goes. */
@NullMarked
package org.choreogate.translator.plan;

import org.jspecify.annotations.NullMarked;
