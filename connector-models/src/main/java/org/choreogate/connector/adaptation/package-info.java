/** Advice that is applied to messages on their way between partners: its file format, its model and its order. */
@NullMarked
package org.choreogate.connector.adaptation;

import org.jspecify.annotations.NullMarked;
