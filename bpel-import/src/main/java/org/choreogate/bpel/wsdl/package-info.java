/** WSDL 1.1 documents, and the definitions that a process sees through its imports. */
@NullMarked
package org.choreogate.bpel.wsdl;

import org.jspecify.annotations.NullMarked;
