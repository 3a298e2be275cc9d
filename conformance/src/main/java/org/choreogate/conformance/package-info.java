/** Holds SOAP traffic to a model. {@link org.choreogate.conformance.Monitor} is the way in. */
@NullMarked
package org.choreogate.conformance;

import org.jspecify.annotations.NullMarked;
