/** Checks the behaviour of a deployment's conversations, and explains what is found in the user's terms. */
@NullMarked
package org.choreogate.gate.behaviour;

import org.jspecify.annotations.NullMarked;
