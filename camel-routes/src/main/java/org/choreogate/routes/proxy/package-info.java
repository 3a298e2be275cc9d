/** A reverse proxy that monitors the SOAP traffic it forwards. */
@NullMarked
package org.choreogate.routes.proxy;

import org.jspecify.annotations.NullMarked;
