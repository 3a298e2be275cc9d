<#import "layout.ftlh" as ui>
<@ui.page "Log in">
<h1>Log in</h1>
<#if failed><p class="card banner error" role="alert">That token is not valid.</p></#if>
<@ui.form "/login" "card">
<input type="hidden" name="next" value="${next}">
<label>Token<small>The first one is in the file admin.token, in the gateway's data folder.</small><input type="password" name="token" required autofocus autocomplete="current-password"></label>
<button class="main">Log in</button>
</@ui.form>
</@ui.page>
