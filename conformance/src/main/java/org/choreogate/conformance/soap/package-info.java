/** Recognises SOAP messages and finds their keys, in one scan of the bytes that travelled. */
@NullMarked
package org.choreogate.conformance.soap;

import org.jspecify.annotations.NullMarked;
