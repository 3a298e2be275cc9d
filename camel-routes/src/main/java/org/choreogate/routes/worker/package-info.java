/** The process that follows conversations for many proxies. */
@NullMarked
package org.choreogate.routes.worker;

import org.jspecify.annotations.NullMarked;
