/** CXF interceptors that hold SOAP messages to a verified model. */
@NullMarked
package org.choreogate.cxf;

import org.jspecify.annotations.NullMarked;
