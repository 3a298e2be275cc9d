/** The HTTP API, as openapi.yaml describes it. */
@NullMarked
package org.choreogate.routes.api;

import org.jspecify.annotations.NullMarked;
