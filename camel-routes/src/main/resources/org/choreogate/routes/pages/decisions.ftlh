<#import "layout.ftlh" as ui>
<@ui.page "Decisions in ${environment}">
<h1>Decisions</h1>
<@ui.history decisions/>
<@ui.older decisions/>
</@ui.page>
