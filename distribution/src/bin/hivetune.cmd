@echo off
rem Starts hivetune from the jars in ..\lib, with no cache. It has not been tested on Windows.
setlocal
set "HIVETUNE_JAVA=java"
if defined JAVA_HOME set "HIVETUNE_JAVA=%JAVA_HOME%\bin\java"
"%HIVETUNE_JAVA%" --enable-native-access=ALL-UNNAMED -version >nul 2>&1
if errorlevel 1 (
  echo hivetune: Java 17 or newer is needed, on the PATH or in JAVA_HOME 1>&2
  exit /b 2
)
"%HIVETUNE_JAVA%" "@%~dp0java.options" %HIVETUNE_OPTS% -cp "%~dp0..\lib\*" dev.hivetune.cli.Main %*
exit /b %errorlevel%
