/** Judges a change by what it breaks among the live deployments, and records the decision. */
@NullMarked
package org.choreogate.routes.admission;

import org.jspecify.annotations.NullMarked;
