/** The simple types of XML Schema 1.0: which texts they accept, and a search for a text that tells two of them apart. */
@NullMarked
package org.choreogate.bpel.schema.value;

import org.jspecify.annotations.NullMarked;
