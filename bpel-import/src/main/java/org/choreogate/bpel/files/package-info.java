/** The user's files, wherever they lie, and the references between them. Nothing here opens a connection. */
@NullMarked
package org.choreogate.bpel.files;

import org.jspecify.annotations.NullMarked;
