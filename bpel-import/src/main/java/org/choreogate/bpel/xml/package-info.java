/** XML documents as immutable trees with source positions. */
@NullMarked
package org.choreogate.bpel.xml;

import org.jspecify.annotations.NullMarked;
