/** What a monitor file holds. */
@NullMarked
package org.choreogate.conformance.model;

import org.jspecify.annotations.NullMarked;
