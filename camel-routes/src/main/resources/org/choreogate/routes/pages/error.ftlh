<#import "layout.ftlh" as ui>
<@ui.page "Not done">
<h1>That could not be done</h1>
<p class="card banner error message" role="alert">${reason}</p>
</@ui.page>
