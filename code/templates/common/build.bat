@echo off
rem Builds with the compiler that Tabula was built with: MSVC in its developer prompt, or else MinGW's gcc.
rem
rem   build.bat               build\tabula.exe, and the game as build\game.dll
rem   build.bat run [LEVEL]   both, then open the editor, with RUN_FLAGS if they are set
rem   build.bat game          the game alone; a running editor picks it up. F5 runs this.
rem   build.bat test          check the levels, and play tests\play.txt
rem   build.bat ship          build\ship: the game as one executable, with its data. It needs SDL2_DIR.
rem   build.bat upgrade       take the editor anew from KIT, or from where it came
rem
rem A name may hold any sign, so it is always in quotes, and a ! is not expanded whatever cmd was started with.
setlocal DisableDelayedExpansion
set "NAME=@NAME@"
set "TARGET=%~1"
if "%TARGET%"=="" set "TARGET=all"
set "LEVEL="
if not "%~2"=="" set "LEVEL=%~f2"
rem cmd cannot enter a share that has no drive letter, and must not go on in another folder.
if not "%CD%\"=="%~dp0" cd /d "%~dp0"
if errorlevel 1 exit /b 1
set "GCC=gcc -std=c11 -O2 -g -Wall -Ibuild\kit\include %CFLAGS%"
set "MSVC=cl /nologo /std:c11 /Zc:preprocessor /utf-8 /W3 /O2 /Z7 /Ibuild\kit\include /Fobuild\"
for %%T in (all game run test ship upgrade) do if "%TARGET%"=="%%T" goto kit
echo Usage: build.bat [run [LEVEL], game, test, ship or upgrade] 1>&2
exit /b 2

rem The kit is Tabula itself. `tabula new` has put one here. A fresh clone of this project needs another.
:kit
if "%TARGET%"=="upgrade" goto take_kit
if exist build\kit\tabula.exe goto game
:take_kit
if not defined KIT if exist .tabula-kit for /f "delims=" %%K in (.tabula-kit) do set "KIT=%%~fK"
if exist "%KIT%\tabula.exe" goto copy_kit
echo Set KIT to the folder build\kit of a Tabula that was built on Windows. 1>&2
exit /b 1
:copy_kit
xcopy /e /i /q /y /h "%KIT%" build\kit >nul
if errorlevel 1 exit /b 1

:game
if exist build\game-new.dll del build\game-new.dll
if defined VCINSTALLDIR goto msvc_game
%GCC% -shared code\game_unit.c -Wl,-u,TabulaConnect build\kit\libtabula-editor.a -o build\game-new.dll
goto publish
:msvc_game
rem A debugger locks the PDB that it has open, so each build gets its own.
del /q build\game-*.pdb 2>nul
rem With /MD the game shares the C runtime of the editor, which can then survive a failed assert.
%MSVC% /MD /LD code\game_unit.c build\kit\editor_unit.obj /Febuild\game-new.dll /link /DEBUG /INCREMENTAL:NO /PDB:build\game-%RANDOM%.pdb

rem The editor keeps opening the DLL to see if it has changed. An open file cannot be replaced, but it can be renamed.
:publish
if not exist build\game-new.dll exit /b 1
set "OLD_GAME=build\game-%RANDOM%.old"
if exist build\game.dll move /y build\game.dll %OLD_GAME% >nul
move /y build\game-new.dll build\game.dll >nul
if not exist build\game.dll move /y %OLD_GAME% build\game.dll >nul
del /q build\game-*.old 2>nul
if exist build\game-new.dll exit /b 1
if "%TARGET%"=="game" exit /b 0
rem A running editor locks these, and then they are there already.
copy /y build\kit\tabula.exe build >nul 2>nul
copy /y build\kit\*.dll build >nul 2>nul
goto %TARGET%

:all
:upgrade
exit /b 0

:run
if defined LEVEL build\tabula.exe "%LEVEL%" %RUN_FLAGS%
if not defined LEVEL build\tabula.exe %RUN_FLAGS%
exit /b %ERRORLEVEL%

:test
build\tabula.exe check data\levels
if errorlevel 1 exit /b 1
if exist build\test rmdir /s /q build\test
set "APPDATA=build\test"
set "LOCALAPPDATA=build\test"
build\tabula.exe --headless --script tests\play.txt >build\test.log
if errorlevel 1 goto test_failed
echo tests\play.txt: ok
exit /b 0
:test_failed
type build\test.log
exit /b 1

:ship
if exist "%SDL2_DIR%\lib" goto pack
echo Set SDL2_DIR to the folder with SDL2 that Tabula was built with. 1>&2
exit /b 1
:pack
if exist build\ship rmdir /s /q build\ship
build\tabula.exe pack data build\ship\data
if errorlevel 1 exit /b 1
copy /y build\kit\*.dll build\ship >nul
rem Only the editor reads XML, JSON and patterns. zlib and zstd stay, as SDL2_image may need them.
del /q build\ship\libexpat*.dll 2>nul
del /q build\ship\*cjson*.dll 2>nul
del /q build\ship\*pcre2*.dll 2>nul
set "IMAGE_LIB="
if defined VCINSTALLDIR goto msvc_ship
if exist build\kit\SDL2_image.dll set "IMAGE_LIB=-lSDL2_image"
%GCC% -s -mwindows code\game_unit.c -L"%SDL2_DIR%\lib" -lmingw32 -lSDL2main build\kit\libtabula-player.a -lSDL2 -lSDL2_ttf %IMAGE_LIB% -o "build\ship\%NAME%.exe"
exit /b %ERRORLEVEL%
:msvc_ship
if exist build\kit\SDL2_image.dll set "IMAGE_LIB=SDL2_image.lib"
rem With /MT a player needs no Visual C++ runtime installed.
%MSVC% /MT code\game_unit.c build\kit\player_unit.obj "/Febuild\ship\%NAME%.exe" /link /SUBSYSTEM:WINDOWS /LIBPATH:"%SDL2_DIR%\lib" SDL2main.lib SDL2.lib SDL2_ttf.lib %IMAGE_LIB% shell32.lib
exit /b %ERRORLEVEL%
