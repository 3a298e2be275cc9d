/** The data that steer control: which places hold them, which values they can have, and how steps read and write them. */
@NullMarked
package org.choreogate.translator.data;

import org.jspecify.annotations.NullMarked;
