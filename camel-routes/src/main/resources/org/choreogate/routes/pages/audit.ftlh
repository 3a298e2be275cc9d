<#import "layout.ftlh" as ui>
<@ui.page "Audit log">
<h1>Audit log</h1>
<div class="wide"><table>
<thead><tr><th>When</th><th>Who</th><th>Environment</th><th>What</th><th>Detail</th></tr></thead>
<#list entries as entry>
<tr><td><@ui.when entry.time/></td><td>${entry.actor}</td><td>${entry.environment}</td><td>${entry.action}</td><td class="message">${entry.detail}</td></tr>
</#list>
</table></div>
<@ui.older entries/>
</@ui.page>
