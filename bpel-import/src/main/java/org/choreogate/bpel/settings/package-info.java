/** What the user says in {@code choreogate.yaml}. */
@NullMarked
package org.choreogate.bpel.settings;

import org.jspecify.annotations.NullMarked;
