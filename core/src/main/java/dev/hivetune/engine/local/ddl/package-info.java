/** The statements that create, alter and drop things. */
package dev.hivetune.engine.local.ddl;
