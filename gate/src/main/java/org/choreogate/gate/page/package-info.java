/** The HTML reports for the owner of a deployment and for each partner organization. */
@NullMarked
package org.choreogate.gate.page;

import org.jspecify.annotations.NullMarked;
