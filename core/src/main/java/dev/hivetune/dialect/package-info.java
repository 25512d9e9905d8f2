/** How the versions of Hive differ in their language, their clients and their settings. */
package dev.hivetune.dialect;
