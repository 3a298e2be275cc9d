/** What every HTTP endpoint shares: who may call it, how its body is taken in, and how it answers. */
@NullMarked
package org.choreogate.routes.http;

import org.jspecify.annotations.NullMarked;
