/** The map from a conversation's actions and states back to the user's processes. */
@NullMarked
package org.choreogate.translator.map;

import org.jspecify.annotations.NullMarked;
