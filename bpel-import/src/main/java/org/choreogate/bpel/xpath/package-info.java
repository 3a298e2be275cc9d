/** The syntax of XPath 1.0, and what an expression means to a check. */
@NullMarked
package org.choreogate.bpel.xpath;

import org.jspecify.annotations.NullMarked;
