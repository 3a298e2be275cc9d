<svg xmlns="http://www.w3.org/2000/svg" class="protocol" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="12" text-anchor="middle">
<title>The order of messages, as a state machine</title>
<text x="${circles[0].x}" y="11" font-size="10" fill="#55606e">start</text>
<path d="M${circles[0].x} 14V30m0 6l-4 -7h8z" fill="#55606e" stroke="#55606e"/>
<#list lines as line>
<path d="${line.path}" fill="none" stroke="#55606e"/><path d="M${line.x - 4} ${line.y}h8l-4 ${7 * line.direction}z" fill="#55606e"/>
</#list>
<#list boxes as box>
<#assign sends = box.labels?filter(label -> label.sends)?size>
<rect x="${box.x - box.width / 2}" y="${box.top}" width="${box.width}" height="${box.height}" rx="4" fill="${(sends == box.labels?size)?then('#e3edfb', '#fff')}" stroke="#9aa6b4"/>
<#list box.labels as label>
<text x="${box.x}" y="${box.top + 16 + 17 * label?index}" fill="${label.sends?then('#17478f', '#1c2530')}">${label.text}</text>
</#list>
</#list>
<#list circles as circle>
<circle cx="${circle.x}" cy="${circle.y}" r="13" fill="#fff" stroke="#1c2530"/><#if circle.ending><circle cx="${circle.x}" cy="${circle.y}" r="10" fill="none" stroke="#1c2530"/></#if>
<text x="${circle.x}" y="${circle.y + 4}" font-size="10" fill="#1c2530">${circle.number}</text>
</#list>
</svg>
