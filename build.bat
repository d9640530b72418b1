@echo off
rem Builds the host, the game DLL and the kit into build\, with MSVC in its developer prompt and otherwise with MinGW.
rem
rem   build.bat               all three
rem   build.bat game          the DLL, from the game's code alone; a running editor picks it up
rem   build.bat run [LEVEL]   all, then open a level, with RUN_FLAGS if they are set
rem   build.bat test          all, then try the loader, and edit, save, reload and crash in build\scenario
rem   build.bat ship          all, then the game alone in build\ship
rem
rem SDL2_DIR names a folder whose include\SDL2, lib and bin hold SDL2 and SDL2_ttf. docs\windows.md lists the optional
rem libraries that are used if they are there too.
rem
rem Commands are never chained, and each is followed by a test of errorlevel, as Wine's cmd needs.
rem
rem A name may hold any character, so it is always in quotes, and a ! is not expanded whatever cmd was started with.
setlocal DisableDelayedExpansion
set "TARGET=%~1"
if "%TARGET%"=="" set "TARGET=all"
set "LEVEL=data\levels\level1.omm"
if not "%~2"=="" set "LEVEL=%~f2"
set "IS_KNOWN="
for %%T in (all game run test ship) do if "%TARGET%"=="%%T" set "IS_KNOWN=1"
if not defined IS_KNOWN goto usage

rem cmd cannot enter a share that has no drive letter, and must not go on in another folder.
if not "%CD%\"=="%~dp0" cd /d "%~dp0"
if errorlevel 1 exit /b 1
for /f "eol=# tokens=1,* delims==" %%A in (code\flags.txt) do set "%%A=%%B"
set "COMPILER=mingw"
if defined VCINSTALLDIR set "COMPILER=msvc"
set "GCC=gcc %LANGUAGE% %WARNINGS% %OPTIMISE% %MINGW_FLAGS% %CFLAGS%"
if not exist build\kit\include mkdir build\kit\include
if "%TARGET%"=="game" goto game

if not exist "%SDL2_DIR%\include\SDL2\SDL_ttf.h" goto no_sdl
if exist build\editor_unit.o del build\editor_unit.o
if exist build\editor_unit.obj del build\editor_unit.obj

:game
call :%COMPILER%_game
if errorlevel 1 exit /b 1
call :publish_game
if errorlevel 1 exit /b 1
if "%TARGET%"=="game" exit /b 0

set "IMAGE_FLAG="
if exist "%SDL2_DIR%\include\SDL2\SDL_image.h" set "IMAGE_FLAG=-DTABULA_HAS_SDL_IMAGE"
set "VORBIS_FLAG="
if exist "%SDL2_DIR%\include\vorbis\vorbisfile.h" set "VORBIS_FLAG=-DTABULA_HAS_VORBIS"
set "FILE_FLAGS="
set "FILE_LIBS="
if exist "%SDL2_DIR%\include\expat.h" call :use_library EXPAT expat libexpat
if exist "%SDL2_DIR%\include\cjson\cJSON.h" call :use_library CJSON cjson cjson
if exist "%SDL2_DIR%\include\zlib.h" call :use_library ZLIB z zlib
if exist "%SDL2_DIR%\include\zstd.h" call :use_library ZSTD zstd zstd
if exist "%SDL2_DIR%\include\pcre2.h" call :use_library PCRE2_8 pcre2-8 pcre2-8
rem A running program cannot be overwritten, but it can be renamed.
if exist build\tabula-*.old del /q build\tabula-*.old 2>nul
if exist build\tabula.exe move /y build\tabula.exe build\tabula-%RANDOM%.old >nul
call :%COMPILER%_host
if errorlevel 1 exit /b 1
rem The copy fails if a running editor has locked the DLLs, but then they are already there.
copy /y "%SDL2_DIR%\bin\*.dll" build >nul 2>nul
call :%COMPILER%_kit
if errorlevel 1 exit /b 1
copy /y build\tabula.exe build\kit >nul
copy /y "%SDL2_DIR%\bin\*.dll" build\kit >nul
copy /y code\tabula.h build\kit\include >nul
xcopy /i /q /y code\tabula build\kit\include\tabula >nul
if exist build\kit\templates rmdir /s /q build\kit\templates
xcopy /e /i /q /y /h code\templates build\kit\templates >nul
if errorlevel 1 exit /b 1
if exist build\kit\example rmdir /s /q build\kit\example
xcopy /e /i /q /y code\example build\kit\example >nul
if errorlevel 1 exit /b 1
copy /y code\example\code\game.* build\kit\example\before\code >nul
if "%TARGET%"=="ship" goto ship
if "%TARGET%"=="run" goto run
if "%TARGET%"=="test" goto test
exit /b 0

:run
build\tabula.exe "%LEVEL%" %RUN_FLAGS%
exit /b %ERRORLEVEL%

:test
call :%COMPILER%_scenario
if errorlevel 1 exit /b 1
build\own_loop.exe
if errorlevel 1 exit /b 1
if exist build\scenario rmdir /s /q build\scenario
build\scenario.exe
exit /b %ERRORLEVEL%

:ship
if exist build\ship rmdir /s /q build\ship
build\tabula.exe pack data build\ship\data
if errorlevel 1 exit /b 1
copy /y build\kit\*.dll build\ship >nul
rem Only the editor reads XML, JSON and patterns. zlib and zstd stay, as SDL2_image may need them.
del /q build\ship\libexpat*.dll 2>nul
del /q build\ship\*cjson*.dll 2>nul
del /q build\ship\*pcre2*.dll 2>nul
call :%COMPILER%_ship
exit /b %ERRORLEVEL%

rem Takes the end of a library's macro, its name for MinGW, and its name for MSVC.
:use_library
set "FILE_FLAGS=%FILE_FLAGS% -DTABULA_HAS_%1"
if "%COMPILER%"=="mingw" set "FILE_LIBS=%FILE_LIBS% -l%2"
if "%COMPILER%"=="msvc" set "FILE_LIBS=%FILE_LIBS% %3.lib"
exit /b 0

:usage
echo Usage: build.bat [game, run [LEVEL], test or ship] 1>&2
exit /b 2

:no_sdl
echo Set SDL2_DIR to a folder whose include\SDL2, lib and bin hold SDL2 and SDL2_ttf. 1>&2
exit /b 1

rem The editor keeps opening the DLL to see if it has changed. An open file cannot be replaced, but it can be renamed.
:publish_game
set "OLD_GAME=build\game-%RANDOM%.old"
if exist build\game.dll move /y build\game.dll %OLD_GAME% >nul
move /y build\game-new.dll build\game.dll >nul
if not exist build\game.dll move /y %OLD_GAME% build\game.dll >nul
del /q build\game-*.old 2>nul
if exist build\game-new.dll exit /b 1
exit /b 0

:mingw_game
if exist build\editor_unit.o goto mingw_link_game
%GCC% %OPTIMISE_EDITOR% -c code\editor_unit.c -o build\editor_unit.o
if not exist build\editor_unit.o exit /b 1
:mingw_link_game
%GCC% -shared code\game_unit.c build\editor_unit.o -o build\game-new.dll
exit /b %ERRORLEVEL%

:mingw_host
set "IMAGE_LIB="
if defined IMAGE_FLAG set "IMAGE_LIB=-lSDL2_image"
%GCC% %IMAGE_FLAG% %VORBIS_FLAG% %FILE_FLAGS% -isystem "%SDL2_DIR%\include" -isystem "%SDL2_DIR%\include\SDL2" -isystem "%SDL2_DIR%\include\cjson" code\host_unit.c -o build\tabula.exe -L"%SDL2_DIR%\lib" -lmingw32 -lSDL2main -lSDL2 -lSDL2_ttf %IMAGE_LIB% %FILE_LIBS%
exit /b %ERRORLEVEL%

:mingw_kit
%GCC% %IMAGE_FLAG% %VORBIS_FLAG% -isystem "%SDL2_DIR%\include" -isystem "%SDL2_DIR%\include\SDL2" -c code\player_unit.c -o build\player_unit.o
if errorlevel 1 exit /b 1
ar rcs build\kit\libtabula-player.a build\player_unit.o
if errorlevel 1 exit /b 1
%GCC% -c code\loader_unit.c -o build\loader_unit.o
if errorlevel 1 exit /b 1
ar rcs build\kit\libtabula-loader.a build\loader_unit.o
if errorlevel 1 exit /b 1
ar rcs build\kit\libtabula-editor.a build\editor_unit.o
exit /b %ERRORLEVEL%

:mingw_ship
%GCC% -s -mwindows code\game_unit.c build\player_unit.o -o build\ship\puzzle.exe -L"%SDL2_DIR%\lib" -lmingw32 -lSDL2main -lSDL2 -lSDL2_ttf %IMAGE_LIB%
exit /b %ERRORLEVEL%

:mingw_scenario
%GCC% tests\games\own_loop.c build\kit\libtabula-loader.a -o build\own_loop.exe
if errorlevel 1 exit /b 1
%GCC% %FILE_FLAGS% -Itests tests\windows\scenario_unit.c -o build\scenario.exe
exit /b %ERRORLEVEL%

:msvc_game
if exist build\editor_unit.obj goto msvc_link_game
cl %MSVC_FLAGS% %MSVC_ANY_RUNTIME% /c code\editor_unit.c /Fobuild\editor_unit.obj
if not exist build\editor_unit.obj exit /b 1
:msvc_link_game
rem A debugger locks the PDB that it has open, so each build gets its own.
del /q build\game-*.pdb 2>nul
cl %MSVC_FLAGS% %MSVC_SHARED_RUNTIME% /LD code\game_unit.c build\editor_unit.obj /Fobuild\ /Febuild\game-new.dll /link /DEBUG /INCREMENTAL:NO /PDB:build\game-%RANDOM%.pdb
exit /b %ERRORLEVEL%

:msvc_host
set "IMAGE_LIB="
if defined IMAGE_FLAG set "IMAGE_LIB=SDL2_image.lib"
del /q build\tabula-*.pdb 2>nul
cl %MSVC_FLAGS% %MSVC_SHARED_RUNTIME% %IMAGE_FLAG% %VORBIS_FLAG% %FILE_FLAGS% /I"%SDL2_DIR%\include" /I"%SDL2_DIR%\include\SDL2" /I"%SDL2_DIR%\include\cjson" code\host_unit.c /Fobuild\ /Febuild\tabula.exe /link /DEBUG /PDB:build\tabula-%RANDOM%.pdb /SUBSYSTEM:CONSOLE /LIBPATH:"%SDL2_DIR%\lib" SDL2main.lib SDL2.lib SDL2_ttf.lib %IMAGE_LIB% %FILE_LIBS% shell32.lib
exit /b %ERRORLEVEL%

:msvc_kit
copy /y build\editor_unit.obj build\kit >nul
cl %MSVC_FLAGS% %MSVC_ANY_RUNTIME% /c code\loader_unit.c /Fobuild\kit\loader_unit.obj
if errorlevel 1 exit /b 1
cl %MSVC_FLAGS% %MSVC_ANY_RUNTIME% %IMAGE_FLAG% %VORBIS_FLAG% /I"%SDL2_DIR%\include" /I"%SDL2_DIR%\include\SDL2" /c code\player_unit.c /Fobuild\kit\player_unit.obj
exit /b %ERRORLEVEL%

rem With /MT a player needs no Visual C++ runtime installed.
:msvc_ship
cl %MSVC_FLAGS% /MT code\game_unit.c build\kit\player_unit.obj /Fobuild\ /Febuild\ship\puzzle.exe /link /SUBSYSTEM:WINDOWS /LIBPATH:"%SDL2_DIR%\lib" SDL2main.lib SDL2.lib SDL2_ttf.lib %IMAGE_LIB% shell32.lib
exit /b %ERRORLEVEL%

:msvc_scenario
cl %MSVC_FLAGS% tests\games\own_loop.c build\kit\loader_unit.obj /Fobuild\ /Febuild\own_loop.exe
if errorlevel 1 exit /b 1
cl %MSVC_FLAGS% %FILE_FLAGS% /Itests tests\windows\scenario_unit.c /Fobuild\ /Febuild\scenario.exe
exit /b %ERRORLEVEL%
