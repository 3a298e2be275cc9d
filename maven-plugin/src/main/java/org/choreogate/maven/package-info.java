/** The gate as a build step. */
@NullMarked
package org.choreogate.maven;

import org.jspecify.annotations.NullMarked;
