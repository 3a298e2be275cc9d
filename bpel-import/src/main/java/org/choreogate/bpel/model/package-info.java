/** The immutable model of a deployment. Every dialect of BPEL is lowered to it. Records here nest deeply, so maps over activities and processes go by identity. */
@NullMarked
package org.choreogate.bpel.model;

import org.jspecify.annotations.NullMarked;
