/** BPEL's behaviour as FSP. Each thread of an instance is one sequential process, built backwards: translating an activity takes the state that follows it, and gives the state at which it starts. Handlers are translated when something can first reach them. */
@NullMarked
package org.choreogate.translator.control;

import org.jspecify.annotations.NullMarked;
