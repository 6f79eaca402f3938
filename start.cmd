@echo off
rem On Windows, double-click this to start Trashed.
setlocal DisableDelayedExpansion
title Trashed
pushd "%~dp0"
if not exist scripts\serve (
  echo First unpack the download: right-click the ZIP file, and choose "Extract All". Then start it in the new folder.
  goto failed
)

set python=
set fit=
call :try py -3
call :try python
if not defined python (
  echo Trashed needs Python. Install it from https://www.python.org/downloads/ and start Trashed again.
  goto failed
)
call %python% scripts\serve --host 0.0.0.0 --open %*
if %errorlevel%==0 exit /b 0

:failed
pause
exit /b 1

rem Take a Python that will do, or else one that can say why not. The Store's stub is neither.
:try
if defined fit exit /b
call %* -c "import secrets" <nul >nul 2>&1
if not %errorlevel%==0 exit /b
set python=%*
call %* scripts\_computer.py <nul >nul 2>&1
if %errorlevel%==0 set fit=yes
exit /b
