/** Translates the processes of a deployment to FSP, one conversation at a time. */
@NullMarked
package org.choreogate.translator;

import org.jspecify.annotations.NullMarked;
