/** A light model of XML Schema 1.0, built on demand from the parsed documents. It has what decides whether an element is valid, but for identity constraints. */
@NullMarked
package org.choreogate.bpel.schema;

import org.jspecify.annotations.NullMarked;
