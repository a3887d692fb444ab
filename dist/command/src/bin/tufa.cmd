@echo off
rem Starts Tufa from its unpacked archive.
setlocal

set "LIB=%~dp0..\lib"
set "JAVA=java.exe"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"

"%JAVA%" --enable-native-access=ALL-UNNAMED --version >nul 2>&1
if errorlevel 1 (
  echo Error: Tufa cannot find Java 17 or later. Install it, and put it on the PATH or in JAVA_HOME. 1>&2
  exit /b 1
)

"%JAVA%" -Xlog:disable -XX:-UsePerfData -Dsun.misc.unsafe.memory.access=allow -Djdk.console=java.base -XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000 -XX:Tier4CompileThreshold=150000 --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%LIB%\*;%LIB%\onnxruntime" dev.tufa.cli.Main %*
exit /b %ERRORLEVEL%
