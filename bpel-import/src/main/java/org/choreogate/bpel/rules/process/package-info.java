/** The standard's static rules, applied to one process as it is written. A rule says nothing where a definition that it needs is missing: the missing definition is the finding. */
@NullMarked
package org.choreogate.bpel.rules.process;

import org.jspecify.annotations.NullMarked;
