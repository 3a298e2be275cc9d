/** The gateway's tables. Every statement runs on SQLite and on PostgreSQL. */
@NullMarked
package org.choreogate.routes.store;

import org.jspecify.annotations.NullMarked;
