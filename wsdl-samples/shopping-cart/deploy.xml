<?xml version="1.0" encoding="UTF-8"?>
<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:tns="urn:samples:cart">
  <process name="tns:shopper">
    <provide partnerLink="owner"><service name="tns:ShopperService" port="Soap"/></provide>
    <invoke partnerLink="cart"><service name="tns:CartService" port="Soap"/></invoke>
  </process>
  <process name="tns:cart">
    <provide partnerLink="shopper"><service name="tns:CartService" port="Soap"/></provide>
  </process>
</deploy>
